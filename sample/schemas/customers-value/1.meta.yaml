id: 15
