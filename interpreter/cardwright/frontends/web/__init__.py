"""The browser table. docs/browser.md says what it does, and `live_table` how it runs."""
