onmessage = () => {
  addUp();
};
