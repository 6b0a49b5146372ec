"""A class: joining it, the teacher's console, the projector and pupils' screens."""
