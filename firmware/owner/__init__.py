"""What the owner does without a terminal, on the table or from a phone that the table trusts."""
