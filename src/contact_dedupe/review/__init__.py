"""The review page, its accounts, and the import of decisions from a spreadsheet."""
