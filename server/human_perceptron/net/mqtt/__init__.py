"""The MQTT client, and the public feed of workshops."""
