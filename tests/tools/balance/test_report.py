"""The HTML report, as a file and in a real browser."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ODD_NAME = "<img src=x>$a^$ 竜"

#: Loads the report at a phone's width, and writes down what the browser made of it.
PHONE = """<!DOCTYPE html>
<iframe src="report.html" style="width: 360px; height: 700px; border: 0"></iframe>
<pre></pre>
<script>
onload = () => {
  const page = frames[0].document, all = (what) => [...page.querySelectorAll(what)];
  all("details").forEach((each) => { each.open = true; });
  document.querySelector("pre").textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    first: page.querySelector("section").innerText,
    plots: all("svg").map((each) => each.getBoundingClientRect().width),
    smallest: Math.min(...all("svg text").map((each) => each.getBoundingClientRect())
      .map((box) => Math.max(box.height, box.width))),
    labels: all("svg text").map((each) => each.textContent),
    outside: all("img, script, link, iframe, object").length
      + frames[0].performance.getEntriesByType("resource").length,
  });
};
</script>
"""


def test_the_report_reads_offline_on_a_phone(simulate, variant, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if not browser:
        pytest.skip("Chromium is not installed")
    odd = variant("odd", f'card "{ODD_NAME}": Fighter in deck, 3 copies, power 30')
    result = simulate("--variant", odd, "--sweep", "head_start=9", "--report", "report.html")
    assert result.exit_code == 0
    Path("phone.html").write_text(PHONE)
    flags = ["--headless", "--no-first-run", "--allow-file-access-from-files", "--dump-dom"]
    unwanted = ("gpu", "quic", "background-networking", "component-update", "sync")
    flags += [f"--disable-{each}" for each in unwanted]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    page = (tmp_path / "phone.html").as_uri()
    command = [browser, *flags, f"--user-data-dir={tmp_path / 'profile'}", page]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    seen = json.loads(html.unescape(re.search("<pre>(.*)</pre>", shown)[1]))
    assert (seen["overflow"], seen["outside"]) == (0, 0)
    assert seen["first"].split("\n")[:2] == ["Findings", "head_start=9 changes the game."]
    assert f"{ODD_NAME} may be too strong." in seen["first"]
    assert ODD_NAME in seen["labels"]
    assert len(seen["plots"]) == 4
    assert min(seen["plots"]) > 280
    assert seen["smallest"] >= 9


def test_a_run_in_which_no_game_ends_still_has_a_report(simulate):
    assert simulate("--games", 1, "--max-turns", 1, "--report", "report.html").exit_code == 0
    assert "1 of 1 game did not end" in Path("report.html").read_text(encoding="utf-8")


def test_a_failed_write_leaves_the_last_report(simulate, monkeypatch):
    def disk_is_full(descriptor):
        raise OSError(28, "No space left on device")

    Path("report.html").write_text("last week")
    monkeypatch.setattr(os, "fsync", disk_is_full)
    monkeypatch.setattr("cardwright.tools.balance.report.page", lambda summary: "")
    result = simulate("--games", 2, "--report", "report.html")
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert "Findings" in result.stdout
    assert sorted(os.listdir()) == ["duel.rules", "report.html"]
    assert Path("report.html").read_text() == "last week"
