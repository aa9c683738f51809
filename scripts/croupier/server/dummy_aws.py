"""Settings for a stand-in for AWS. With keys in the environment, botocore looks no further for any."""

DUMMY_KEYS = {"AWS_ACCESS_KEY_ID": "local", "AWS_SECRET_ACCESS_KEY": "local"}
NO_METADATA = {"AWS_EC2_METADATA_DISABLED": "true"}
