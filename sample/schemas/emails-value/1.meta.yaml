id: 35
