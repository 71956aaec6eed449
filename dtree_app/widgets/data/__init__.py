"""The Data page's sources, readings and grid."""
