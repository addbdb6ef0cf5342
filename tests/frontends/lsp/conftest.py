"""One server serves all these tests, each in a folder of its own."""

import sys

import pytest_asyncio
import pytest_lsp
from lsprotocol import types as lsp

from editing import FILES, Editor
from support import write

SERVER = pytest_lsp.ClientServerConfig([sys.executable, "-m", "cardwright", "lsp"])


@pytest_lsp.fixture(scope="session", config=SERVER)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    answer = await lsp_client.initialize_session(lsp.InitializeParams(capabilities))
    lsp_client.legend = answer.capabilities.semantic_tokens_provider.legend
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client, tmp_path):
    for name, text in FILES.items():
        write(tmp_path / "market", name, text)
    editor = Editor(client, tmp_path / "market")
    client.messages.clear()
    yield editor
    for name in [*editor.open]:
        editor.close(name)
    # An exception in the server, outside any request, is shown as an error.
    assert not [each for each in client.messages if each.type == lsp.MessageType.Error]
