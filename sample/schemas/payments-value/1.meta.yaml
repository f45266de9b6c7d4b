id: 3
