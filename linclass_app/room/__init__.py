"""A live room: a class on the teacher's board. Like the engine, it has no socket, thread or clock of its own."""
