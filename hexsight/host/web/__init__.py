"""HTTP and WebSockets: the routes, and what guards them."""
