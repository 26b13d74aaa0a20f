"""What a running worker does on its event loop: sockets, clocks, bots and periodic jobs."""
