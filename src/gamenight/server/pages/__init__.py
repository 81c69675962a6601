"""The pages that a browser is shown: their templates, and the code that fills them in."""
