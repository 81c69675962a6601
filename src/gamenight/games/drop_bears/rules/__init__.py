"""The rules of Drop Bears, a file for each subject. All of it is compiled."""
