"""How long mistakes take to show after an edit to Cardtropolis, against a warm `check`.

The edit goes to a real server through its pipes. The two are timed in turn, by the clock.

    python -m benchmarks.editing
"""

import asyncio
import statistics
import sys
import time

from click.testing import CliRunner
from lsprotocol import types as lsp
from pytest_lsp import make_test_lsp_client

from cardwright.frontends.cli.main import main as command
from cardwright.project.bundled import RULEBOOKS

ROUNDS = 31
GAME = RULEBOOKS / "cardtropolis" / "cardtropolis.rules"


def check() -> float:
    start = time.perf_counter()
    assert CliRunner().invoke(command, ["check", str(GAME)]).exit_code == 0
    return time.perf_counter() - start


async def main() -> None:
    client, text, uri = make_test_lsp_client(), GAME.read_text(encoding="utf-8"), GAME.as_uri()
    await client.start_io(sys.executable, "-m", "cardwright", "lsp")
    capabilities, folder = lsp.ClientCapabilities(), GAME.parent.as_uri()
    await client.initialize_session(lsp.InitializeParams(capabilities, root_uri=folder))
    opened = lsp.TextDocumentItem(uri, "cardwright", 0, text)
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(opened))
    await client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    checks, edits = [], []
    for number in range(1, ROUNDS + 1):
        checks.append(check())
        # Every other edit makes a mistake, and the next mends it.
        value = "nonsense" if number % 2 else number
        change = lsp.TextDocumentContentChangeWholeDocument(f"{text}\n# {value}\n")
        if number % 2:
            change.text += f"define extra() = {value}\n"
        document, start = lsp.VersionedTextDocumentIdentifier(number, uri), time.perf_counter()
        client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        answer = None
        while not answer or (answer.uri, answer.version) != (uri, number):
            answer = await client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        edits.append(time.perf_counter() - start)
        assert len(answer.diagnostics) == number % 2
    await client.shutdown_session()
    await client.stop()
    warm, edit = statistics.median(checks[1:]), statistics.median(edits[1:])
    print(f"warm check {warm * 1000:.0f} ms, edit {edit * 1000:.0f} ms, ratio {edit / warm:.2f}")


if __name__ == "__main__":
    asyncio.run(main())
