"""Draftosaurus on paper: its boards, its dinosaurs, its die and a summary of the rules."""
