"""A bundled rulebook is typed in piece by piece. Every request at every stage gets an answer."""

import random

import pytest
from lsprotocol import types as lsp

from editing import CURSOR
from support import ROOT, sized


@pytest.mark.asyncio(loop_scope="session")
@pytest.mark.parametrize("file", sized(["kuhn_poker"], ["kuhn_poker", "cardtropolis", "capek"]))
async def test_a_rulebook_is_typed_in(editor, file):
    whole = (ROOT / "rulebooks" / file / f"{file}.rules").read_text(encoding="utf-8")
    rng, name, client = random.Random(16), "typed.rules", editor.client
    stops = sorted(rng.sample(range(1, len(whole)), sized(16, 300)))
    for stop in [*stops, len(whole)]:
        text = whole[:stop]
        editor.type(name, text)
        found = await editor.mistakes(name)
        anywhere = rng.randrange(stop)
        at = editor.at(name, text[:anywhere] + CURSOR)
        await editor.completions(name, text + CURSOR)
        await client.text_document_hover_async(lsp.HoverParams(**at))
        await client.text_document_definition_async(lsp.DefinitionParams(**at))
        for mistake in found[-1:]:
            context = lsp.CodeActionContext([mistake])
            params = lsp.CodeActionParams(editor.document(name), mistake.range, context)
            await client.text_document_code_action_async(params)
        assert await editor.colours(name)
        starts = [line for line in text.split("\n") if line[:1].isalpha()]
        assert len(await editor.outline(name)) == len(starts)
    assert found == []
