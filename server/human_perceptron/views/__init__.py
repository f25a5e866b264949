"""The shared parts of rendering: audiences, converters to wire types, and the section cache."""
