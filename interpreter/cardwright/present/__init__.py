"""What a person is shown, made from observations: the table, menus, news and cards in words."""
