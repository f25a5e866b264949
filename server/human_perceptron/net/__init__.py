"""Network I/O: HTTP and the client transports on one port, and the feed and the cluster relay over MQTT."""
