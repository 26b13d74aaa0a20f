"""Work that outlasts a request: the task queue, and mail. Every app may import it."""
