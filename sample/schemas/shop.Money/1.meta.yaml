id: 6
