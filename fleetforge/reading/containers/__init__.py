"""Files that hold a list inside them: mails, Word files, spreadsheets and PDFs."""
