"""What the JSON of every request has in common."""

from pydantic import BaseModel, ConfigDict


class Body(BaseModel):
    """The JSON of a request. A key that is not listed, such as a seed, is refused."""

    model_config = ConfigDict(extra="forbid", strict=True)
    """No unknown keys, and no value turned into another type."""
