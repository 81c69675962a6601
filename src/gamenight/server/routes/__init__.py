"""Private: HTTP and sockets. No other part of the server knows a status code."""
