"""How bots play Drop Bears, and the tensor that learning agents see."""
