"""The tree of a patched rulebook to the typed form, with its diagnostics and symbols."""
