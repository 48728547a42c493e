export const rows = [];
rows.draw();
