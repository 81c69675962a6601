"""What people say to one another, and what they point at. It knows no HTTP and no SQL."""
