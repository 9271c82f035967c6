"""What is kept from one run to the next: routines, notes and stand-ins."""
