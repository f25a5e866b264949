"""Several nodes that act as one server. The database records which node owns each workshop.

A client may connect to any node, called its edge node. That node forwards the client's requests to the
workshop's owner, over a relay channel through the MQTT broker.
"""
