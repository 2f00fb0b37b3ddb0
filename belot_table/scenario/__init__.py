"""Read, write, replay and check scripts."""
