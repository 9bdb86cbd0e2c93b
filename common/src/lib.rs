//! Fast, checked input and output.
