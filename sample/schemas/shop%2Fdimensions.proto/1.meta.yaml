id: 23
