vim.filetype.add({ extension = { rules = "cardwright" } })
vim.lsp.config("cardwright", {
  cmd = { "cardwright", "lsp" },
  filetypes = { "cardwright", "csv", "tsv" },
  root_markers = { ".git" },
})
vim.lsp.enable("cardwright")
vim.api.nvim_create_autocmd("FileType", {
  pattern = "cardwright",
  command = [[setlocal expandtab shiftwidth=4 commentstring=#\ %s]],
})
