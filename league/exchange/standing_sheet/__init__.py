"""The reader of what BLS prints: a standing sheet, as a PDF or as pasted text, and a schedule."""
