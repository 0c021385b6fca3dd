"""Files in and out: league folders, spreadsheets and reports."""
