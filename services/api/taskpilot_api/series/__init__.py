"""One run for each row of a spreadsheet, approved once, with no row sent twice."""
