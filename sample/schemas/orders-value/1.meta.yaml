id: 1
