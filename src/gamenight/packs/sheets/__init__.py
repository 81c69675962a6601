"""A pack as a spreadsheet, and the way back, for any game.

It works on drafts, which are packs as plain data, and touches no file. `exporting` writes a
workbook or a CSV file, `importing` reads one, and `results` has what an import gives.
"""
