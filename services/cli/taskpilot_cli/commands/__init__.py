"""One subcommand a file. Each is imported only when it is used, to keep start-up short."""
