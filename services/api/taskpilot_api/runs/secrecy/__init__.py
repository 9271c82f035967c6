"""Reading a sentence for the passwords and other secrets that it gives or speaks of."""
