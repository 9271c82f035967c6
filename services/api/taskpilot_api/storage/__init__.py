"""The data folder, the database and stored files."""
