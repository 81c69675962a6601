"""The exact win chance, for a player who remembers every card but cannot see a hidden one."""
