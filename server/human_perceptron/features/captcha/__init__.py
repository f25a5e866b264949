"""The `captcha` activity: three trials that only a machine's regularity passes."""
