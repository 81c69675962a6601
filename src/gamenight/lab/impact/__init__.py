"""`balance --impact`: what each component is worth, found by blanking each one in turn."""
