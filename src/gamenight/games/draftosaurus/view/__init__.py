"""What each seat is shown, as typed data and as sentences."""
