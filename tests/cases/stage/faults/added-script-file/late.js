const total = 1;
late(total);
