"""The ways in to Cardwright. Each is a thin front on the layers below."""
