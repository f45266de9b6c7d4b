id: 18
