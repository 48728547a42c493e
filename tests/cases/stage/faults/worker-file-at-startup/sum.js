const total = 0;
prepare(total);
