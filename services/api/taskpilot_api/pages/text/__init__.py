"""A page as text: what its main text is, and which sentences sum it up."""
