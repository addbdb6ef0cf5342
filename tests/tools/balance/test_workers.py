"""Runs on several processes and on a Dask cluster, and what becomes of them when things fail."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from unittest.mock import Mock

import pytest

from cardwright.tools.balance import cluster
from cardwright.tools.balance.games import Job, records
from cardwright.tools.balance.versions import versions
from cardwright.tools.balance.workers import WorkerLost, persistently
from support import write

COMMAND = [sys.executable, "-m", "cardwright", "simulate", "duel.rules"]
JOB = ["--seats", "search:4,greedy", "--rotate", "--games", "40", "--sweep", "rounds=3", "--json"]

#: Two bots that play the first move. One kills its process once, and one leaves a mark each game.
MORTAL = """
    import contextlib
    import os

    class Once:
        def choose(self, decision):
            if os.path.exists("armed") and decision.view()["zones"]["table[1]"] == ["Pike"]:
                with contextlib.suppress(OSError):
                    os.remove("armed")
                os._exit(1)
            return decision.moves[0]

    class Counted(Once):
        def __init__(self):
            with open("made", "a") as marks:
                marks.write(f"{os.getpid()} ")

    class Stuck(Counted):
        def choose(self, decision):
            while True:
                pass
    """


def run(*arguments):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=120)


def busy_processes():
    return sum(marks > 400 for marks in Counter(Path("made").read_text().split()).values())


def test_a_lost_workers_games_are_played_again_with_the_same_results():
    write(".", "mortal.py", MORTAL)
    job = [*JOB, "--seats", "mortal:Once,search:4"]
    alone = run(*job, "--jobs", "1")
    Path("armed").touch()
    shared = run(*job, "--jobs", "2")
    assert not Path("armed").exists()
    assert (shared.returncode, shared.stdout) == (0, alone.stdout)
    assert json.loads(shared.stdout)["games"] == 40


def test_a_game_that_kills_every_worker_is_given_up_alone():
    job = Job(versions("duel.rules", 2, [], {}), ("random", "random"))

    def attempt(wave):
        for seed in wave:
            # Like a real pool, it loses the games just before the deadly one too.
            if 6 in wave and seed >= 4:
                raise WorkerLost
            yield records(job, seed)

    played = [each[0] for each in persistently(job, range(1, 11), attempt)]
    assert [record.seed for record in played] == [*range(1, 11)]
    assert [record.seed for record in played if record.status == "error"] == [6]


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_gives_the_figures_so_far(jobs):
    write(".", "mortal.py", MORTAL)
    Path("made").touch()
    arguments = ["--seats", "mortal:Counted", "--games", "10000000", "--json", "--jobs", jobs]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], start_new_session=True, **pipes) as process:
        try:
            deadline = time.monotonic() + 60
            # Games are counted in order, so a worker that is slow to start holds up the count.
            while busy_processes() < int(jobs) and time.monotonic() < deadline:
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    result = json.loads(out)
    assert (process.returncode, err) == (130, f"Stopped after {result['games']:,} games.\n")
    assert 0 < result["games"] == sum(result["wins"].values()) - result["shared_wins"]
    assert "cut short" in result["findings"][0]["headline"]


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_workers_end_with_the_command_even_in_the_midst_of_a_game(name, status):
    write(".", "mortal.py", MORTAL)
    Path("made").touch()
    arguments = ["--seats", "mortal:Stuck", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], start_new_session=True, **pipes) as process:
        try:
            deadline = time.monotonic() + 60
            while len({*Path("made").read_text().split()} - {str(process.pid)}) < 2:
                assert time.monotonic() < deadline
                time.sleep(0.02)
            process.send_signal(signal.Signals[name])
            # Every worker has these pipes, so they close only when the last has ended.
            _, err = process.communicate(timeout=60)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert (process.returncode, "Traceback" in err) == (status, False)


def local_cluster(**settings):
    distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
    return distributed.LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=100,
        **{"threads_per_worker": 1} | settings,
    )


def test_a_cluster_needs_no_shared_disk_and_survives_a_lost_worker(simulate, tmp_path, monkeypatch):
    elsewhere = tmp_path / "elsewhere"
    write(elsewhere, "mortal.py", MORTAL)
    monkeypatch.syspath_prepend(elsewhere)
    job = [*JOB, "--seats", "mortal:Once,search:4"]
    alone = simulate(*job)
    monkeypatch.chdir(elsewhere)
    Path("armed").touch()
    with local_cluster(n_workers=2) as dask:
        monkeypatch.chdir(tmp_path)
        shared = simulate(*job, "--scheduler", dask.scheduler_address)
    assert not (elsewhere / "armed").exists()
    assert (shared.exit_code, shared.stdout) == (0, alone.stdout)


def test_a_worker_with_several_threads_plays_the_same_games(simulate):
    with local_cluster(n_workers=1, threads_per_worker=3, processes=False, protocol="tcp") as dask:
        shared = simulate(*JOB, "--scheduler", dask.scheduler_address)
    assert (shared.exit_code, shared.stdout) == (0, simulate(*JOB).stdout)


def test_a_workers_own_error_is_shown(simulate, monkeypatch):
    errors = {
        AssertionError(): "AssertionError",
        PermissionError("no entry"): "PermissionError: no entry",
        TimeoutError("too slow"): "TimeoutError: too slow",
    }
    with local_cluster(n_workers=1, processes=False, protocol="tcp") as dask:
        for error, words in errors.items():
            monkeypatch.setattr(cluster, "records", Mock(side_effect=error))
            result = simulate("--games", 1, "--scheduler", dask.scheduler_address)
            assert result.exit_code == 1
            assert re.fullmatch(rf"error: a worker failed at .+:\d+: {words}\n", result.stderr)


def test_a_worker_of_another_version_is_named():
    with pytest.raises(cluster.ClusterError, match=r"a worker has cardwright .* all need 0\.0\.1"):
        cluster._task(b"", "0.0.1", range(1))


def test_a_report_is_made_whatever_backend_a_notebook_has_asked_for(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "a_backend_of_the_notebook")
    result = run("--seats", "random", "--games", "4", "--jobs", "1", "--report", "out.html")
    assert (result.returncode, result.stderr) == (0, "The report is in out.html.\n")
    assert "<svg" in Path("out.html").read_text(encoding="utf-8")


def test_a_cluster_with_no_workers_is_given_up(simulate, monkeypatch):
    monkeypatch.setattr(cluster, "IDLE_SECONDS", 0)
    with local_cluster(n_workers=0) as dask:
        result = simulate("--scheduler", dask.scheduler_address)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "has had no workers" in result.stderr


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_scheduler_gets_a_clear_error(simulate, monkeypatch, listens):
    pytest.importorskip("distributed", reason="the cluster extra is not installed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        result = simulate("--scheduler", address)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"error: no Dask scheduler answers at {address}")


def test_a_missing_dask_says_what_to_install(simulate, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = simulate("--scheduler", "tcp://127.0.0.1:0")
    assert (result.exit_code, "pip install" in result.stderr) == (1, True)
