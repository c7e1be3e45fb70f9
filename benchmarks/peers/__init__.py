"""The peers' workloads. They run in an environment of their own, which has no searchkit."""
