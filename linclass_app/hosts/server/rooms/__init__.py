"""The rooms of this process: their codes, their doors, and the sockets of their phones. All of it is in memory."""
