id: 13
