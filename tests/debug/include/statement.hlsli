// A part of a function's body.
Out[30] = 3;
